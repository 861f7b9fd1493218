wk_module(entity USES base world)
