-- :checkhealth suitewise
local M = {}

function M.check()
  vim.health.start('suitewise')
  local program = vim.lsp.config.suitewise.cmd[1]
  if vim.fn.executable(program) == 0 then
    vim.health.error(program .. ' was not found', {
      'Run `uv tool install .` or `pipx install .` in a clone of suitewise.',
      "Or name it: vim.lsp.config('suitewise', { cmd = { '/path/to/suitewise', 'lsp' } })",
    })
    return
  end
  local version = vim.system({ program, '--version' }, { text = true }):wait()
  if version.code == 0 then
    vim.health.ok(('%s at %s'):format(vim.trim(version.stdout), vim.fn.exepath(program)))
  else
    vim.health.error(('%s does not run: %s'):format(program, version.stderr))
  end
end

return M
