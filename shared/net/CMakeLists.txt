wk_module(net USES base entity secure world PRIVATE enet zlib)
