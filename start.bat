@echo off
rem Sets up a local environment if need be, and runs `kampfrunde ARGS`. Double-click it to open the table.
"%~dp0scripts\run.bat" start %*
