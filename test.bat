@echo off
rem Sets up a local environment if need be, and runs the tests against both builds.
"%~dp0scripts\run.bat" test %*
