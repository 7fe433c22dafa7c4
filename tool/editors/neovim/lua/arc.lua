-- Starts arc-lsp for C++ buffers, and adds :ArcRewritten.
local M = {}

local content_modified = -32801

--- Opens the rewritten text of the current buffer beside it. It follows the edits and the cursor.
local function show_rewritten()
  local original = vim.api.nvim_get_current_buf()
  local client = vim.lsp.get_clients({ bufnr = original, name = 'arc' })[1]
  if not client then
    return vim.notify('arc-lsp is not attached to this buffer', vim.log.levels.ERROR)
  end
  local previous = vim.b[original].arc_pane
  if previous and vim.api.nvim_buf_is_valid(previous) then
    vim.api.nvim_buf_delete(previous, {})
  end

  local pane = vim.api.nvim_create_buf(false, true)
  vim.b[original].arc_pane = pane
  vim.api.nvim_buf_set_name(pane, vim.api.nvim_buf_get_name(original) .. ' (rewritten)')
  vim.bo[pane].bufhidden = 'wipe'
  vim.bo[pane].modifiable = false
  -- Not the file type, which would attach language servers.
  vim.bo[pane].syntax = 'cpp'
  local window = vim.api.nvim_open_win(pane, false, { split = 'right' })
  vim.wo[window].cursorline = true
  local lines = {}

  local function follow_cursor()
    if vim.api.nvim_get_current_buf() ~= original then
      return
    end
    local line = (lines[vim.fn.line('.')] or lines[#lines] or 0) + 1
    for _, showing in ipairs(vim.fn.win_findbuf(pane)) do
      vim.api.nvim_win_set_cursor(showing, { math.min(line, vim.api.nvim_buf_line_count(pane)), 0 })
    end
  end

  local function fill(failure, answer)
    if not vim.api.nvim_buf_is_valid(pane) or (failure and failure.code == content_modified) then
      return
    end
    local problem = failure and failure.message or answer.problem
    if answer then
      lines = answer.lines
      vim.bo[pane].modifiable = true
      vim.api.nvim_buf_set_lines(pane, 0, -1, false, vim.split((answer.text:gsub('\r?\n$', '')), '\r?\n'))
      vim.bo[pane].modifiable = false
    end
    for _, showing in ipairs(vim.fn.win_findbuf(pane)) do
      -- A bar reads % as the start of an expression.
      vim.wo[showing].winbar = type(problem) == 'string' and 'Not rewritten: %<' .. problem:gsub('%%', '%%%%') or ''
    end
    follow_cursor()
  end

  local function refresh()
    local command = { command = 'arc.rewrittenSource', arguments = { vim.uri_from_bufnr(original) } }
    client:request('workspace/executeCommand', command, fill, original)
  end

  local group = vim.api.nvim_create_augroup('arc-pane-' .. pane, {})
  local function on(events, buffer, callback)
    vim.api.nvim_create_autocmd(events, { group = group, buffer = buffer, callback = callback })
  end
  -- The server publishes diagnostics after each run, also one that a header caused.
  on({ 'TextChanged', 'TextChangedI', 'DiagnosticChanged' }, original, refresh)
  on({ 'CursorMoved', 'CursorMovedI' }, original, follow_cursor)
  on('BufWipeout', pane, function()
    vim.api.nvim_del_augroup_by_id(group)
  end)
  refresh()
end

--- @param options? { cmd?: string[] } How to start the server, if not as `arc-lsp` from PATH.
function M.setup(options)
  vim.lsp.config('arc', {
    cmd = options and options.cmd or { 'arc-lsp' },
    filetypes = { 'cpp' },
    root_markers = { 'compile_commands.json', '.git' },
    on_attach = function(_, buffer)
      vim.lsp.inlay_hint.enable(true, { bufnr = buffer })
    end,
  })
  vim.lsp.enable('arc')
  vim.api.nvim_create_user_command('ArcRewritten', show_rewritten, { desc = 'Show the rewritten source' })
end

return M
