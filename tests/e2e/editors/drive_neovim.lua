-- Opens PLAN.file, does what the plan says, and prints what it saw as JSON.
local plan = vim.json.decode(vim.env.PLAN)
local seen = { prompts = {} }

local function wait_for(what, condition)
  assert(vim.wait(60000, condition, 20), 'gave up waiting for ' .. what)
end

local function diagnostics()
  return vim.tbl_map(function(found)
    local text = vim.api.nvim_buf_get_text(0, found.lnum, found.col, found.end_lnum, found.end_col, {})
    return { code = found.code, source = found.source, line = found.lnum + 1, text = text[1] }
  end, vim.diagnostic.get(0))
end

local function hover()
  local buffer = vim.api.nvim_get_current_buf()
  vim.lsp.buf.hover()
  wait_for('the hover', function()
    return vim.b[buffer].lsp_floating_preview ~= nil
  end)
  local popup = vim.api.nvim_win_get_buf(vim.b[buffer].lsp_floating_preview)
  return table.concat(vim.api.nvim_buf_get_lines(popup, 0, -1, true), '\n')
end

--- Answers the prompts from `plan.answers`, and cancels when they run out.
local function act()
  local before, cancelled = #vim.diagnostic.get(0), false
  vim.ui.input = function(options, on_confirm)
    table.insert(seen.prompts, options)
    local answer = plan.answers[#seen.prompts]
    cancelled = answer == nil
    on_confirm(answer)
  end
  vim.lsp.buf.code_action({
    apply = true,
    filter = function(action)
      return action.title == plan.action or action.kind == plan.action
    end,
  })
  wait_for('the action', function()
    return cancelled or #vim.diagnostic.get(0) < before
  end)
  vim.cmd('silent write')
end

vim.cmd.edit(plan.file)
wait_for('diagnostics', function()
  return #vim.diagnostic.get(0) > 0
end)
seen.before = diagnostics()
local first = vim.diagnostic.get(0)[1]
vim.api.nvim_win_set_cursor(0, { first.lnum + 1, first.col })
if plan.hover then
  seen.hover = hover()
end
if plan.action then
  act()
  seen.after = diagnostics()
end
io.stdout:write(vim.json.encode(seen))
