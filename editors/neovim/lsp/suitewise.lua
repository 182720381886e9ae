---@type vim.lsp.Config
return {
  cmd = { 'suitewise', 'lsp' },
  -- The server decides which of these files are its own.
  filetypes = {
    'javascript',
    'javascriptreact',
    'typescript',
    'typescriptreact',
    'json',
    'jsonc',
    'jsonl',
    'cucumber',
    'yaml',
    'yaml.docker-compose',
    'yaml.github',
    'yaml.gitlab',
    'dockerfile',
    'groovy',
  },
  -- The repository comes first, since a suite's helpers often live in another of its packages.
  root_markers = { '.git', 'suitewise.config.json', 'qaiq.config.json', 'package.json' },
  init_options = { promptForReason = true },
  commands = {
    ['suitewise.promptForReason'] = function(command, context)
      require('suitewise.reason').prompt(command, context)
    end,
  },
}
