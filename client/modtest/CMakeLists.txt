wk_module(modtest USES base mod PRIVATE app host script)
