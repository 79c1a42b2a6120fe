@echo off
rem Starts the command line on the editor's own Node. The variable makes Electron act as Node.
setlocal
set ELECTRON_RUN_AS_NODE=1
if not defined HOOKBENCH_NODE set HOOKBENCH_NODE=node
"%HOOKBENCH_NODE%" "%~dp0..\..\dist\cli.js" %*
exit /b %errorlevel%
