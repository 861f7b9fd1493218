wk_module(net USES base entity world PRIVATE enet zlib)
