wk_module(world USES base)
