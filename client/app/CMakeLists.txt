wk_module(app USES base connection render ui platform PRIVATE assets entity scene sound hud)
