wk_module(script USES base lua)
