wk_module(sound USES base assets platform)
