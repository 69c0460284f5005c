-- Edits a project as a person would, and prints what Neovim shows after each step.
local seen = {}

local function wait_for(condition)
  assert(vim.wait(120000, condition, 20), "timed out after " .. vim.inspect(seen))
end

local function note(buffer, count)
  wait_for(function() return #vim.diagnostic.get(buffer) == count end)
  table.insert(seen, vim.tbl_map(function(found)
    local words = vim.api.nvim_buf_get_text(buffer, found.lnum, found.col, found.end_lnum, found.end_col, {})
    return found.code .. " " .. words[1]
  end, vim.diagnostic.get(buffer)))
end

local function act(title)
  local found = vim.diagnostic.get(0)[1]
  vim.api.nvim_win_set_cursor(0, { found.lnum + 1, found.col })
  vim.lsp.buf.code_action({ apply = true, filter = function(action) return action.title:find(title) end })
end

vim.cmd.edit("game.py")
local game = vim.api.nvim_get_current_buf()
note(game, 1)
act("^Change")
note(game, 0)

vim.cmd.edit("limits.py")
wait_for(function() return #vim.lsp.get_clients({ bufnr = 0 }) == 1 end)
vim.api.nvim_buf_set_lines(0, 0, -1, true, { "LIMIT = 4" })
note(game, 1)

vim.cmd.buffer(game)
act("^Suppress")
note(game, 0)

io.stdout:write(vim.json.encode({ seen = seen, lines = vim.api.nvim_buf_get_lines(game, 0, -1, true) }))
