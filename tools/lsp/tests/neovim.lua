-- Checks the server with a real client, set up exactly as docs/editors.md says.
-- With xrcf on PATH: nvim --clean --headless -l tools/lsp/tests/neovim.lua

local root = vim.fs.joinpath(vim.fs.dirname(arg[0]), "..", "..", "..")
local manual = table.concat(vim.fn.readfile(vim.fs.joinpath(root, "docs", "editors.md")), "\n")
assert(load(manual:match("```lua\n(.-)```")))()

local path = vim.fn.tempname() .. ".mlir"
vim.fn.writefile({
  'func.func @f(%x: i32) -> i32 attributes {note = "ü😀"} { %sum = arith.addi %x, %x : i32',
  "  return %oops : i32",
  "}",
}, path)
vim.cmd("filetype on")
vim.cmd.edit(path)

---@param what string
---@param holds fun(): boolean
local function expect(what, holds)
  assert(vim.wait(10000, holds), "timed out waiting for: " .. what)
  print("ok: " .. what .. "\n")
end

---@param number integer
---@return string
local function line(number)
  return vim.fn.getline(number)
end

expect("an undefined value is reported", function()
  local first = vim.diagnostic.get(0)[1]
  return first ~= nil and first.lnum == 1 and first.col == 9 and first.end_col == 14
end)

vim.api.nvim_buf_set_text(0, 1, 10, 1, 14, { "sum" })
expect("an edit clears it", function()
  return #vim.diagnostic.get(0) == 0
end)

vim.api.nvim_win_set_cursor(0, { 2, 11 })
vim.lsp.buf.definition()
expect("the definition is found after wide characters", function()
  return vim.deep_equal(vim.api.nvim_win_get_cursor(0), { 1, line(1):find("%%sum") - 1 })
end)

vim.lsp.buf.rename("total")
expect("renaming edits every mention", function()
  return line(1):find("{ %%total = ") ~= nil and line(2) == "  return %total : i32"
end)

expect("semantic tokens arrive", function()
  local token = (vim.lsp.semantic_tokens.get_at_pos(0, 0, 11) or {})[1]
  return token ~= nil and token.type == "function"
end)

vim.api.nvim_win_set_cursor(0, { 1, (line(1):find("addi")) })
vim.lsp.buf.hover()
expect("hover opens a window", function()
  return #vim.api.nvim_list_wins() == 2
end)
