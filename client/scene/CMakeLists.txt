wk_module(scene USES base assets entity render world light)
