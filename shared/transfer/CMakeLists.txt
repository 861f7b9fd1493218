wk_module(transfer USES assets entity mod world PRIVATE zlib)
