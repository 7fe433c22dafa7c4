# Copy this to .clangd in the project's root, and clangd reads the dialect.
CompileFlags:
  # Add -isystem/PREFIX/include too, if neither the compiler nor compile_commands.json knows where <arc/arc.h> is.
  Add: [-fblocks, -DARC_EDITOR]
  Remove: [--arc-*]
Diagnostics:
  Suppress:
    - ret_local_block # ARC copies a block that is returned.
    - early_catch_all # To clangd, __finally is one more handler.
