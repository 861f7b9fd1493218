wk_module(app USES base connection render ui platform PRIVATE assets client_mod entity scene sound hud)
