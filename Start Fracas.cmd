@rem For Windows: starts Fracas, and lets phones on this network in. If that fails, the window stays, to be read.
@call "%~dp0scripts\run.cmd" serve --lan %* || pause
