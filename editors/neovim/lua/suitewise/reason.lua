-- The suppression quick fix. The server judges the reason and writes the comment; we only ask.
local M = {}

local function report(message)
  vim.notify('suitewise: ' .. message, vim.log.levels.ERROR)
end

local function execute(client, command, argument, on_result)
  local params = { command = command, arguments = { argument } }
  client:request('workspace/executeCommand', params, function(err, result)
    if err then
      report(err.message)
    elseif on_result then
      on_result(result)
    end
  end)
end

--- Asks until the reason holds or the user cancels. A refused reason comes back to be edited.
---@param command lsp.Command
---@param context { client_id: integer }
function M.prompt(command, context)
  local client = assert(vim.lsp.get_client_by_id(context.client_id))
  local target = command.arguments[1]
  local buffer = vim.uri_to_bufnr(target.uri)
  local version = vim.b[buffer].changedtick
  local place = target.wholeFile and 'in this file' or 'here'
  local question = ('Reason to suppress %s %s: '):format(target.ruleId, place)

  local function ask(prompt, default)
    vim.ui.input({ prompt = prompt, default = default }, function(reason)
      if reason == nil then
        return
      end
      execute(client, 'suitewise.checkReason', { reason = reason }, function(answer)
        if type(answer.problem) == 'string' then
          ask(('(%s) %s'):format(answer.problem, question), reason)
        elseif vim.b[buffer].changedtick ~= version then
          report('the file changed while you typed the reason. Use the quick fix again.')
        else
          execute(client, 'suitewise.suppress', vim.tbl_extend('force', target, { reason = reason }))
        end
      end)
    end)
  end

  ask(question)
end

return M
