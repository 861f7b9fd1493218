# It uses no other module, so it builds for a processor without floating point.
wk_module(fixed)
# The compiler then refuses floating point; link-time optimisation would let it back in.
target_compile_options(fixed PRIVATE -mgeneral-regs-only -fno-lto)
