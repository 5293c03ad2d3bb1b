@echo off
rem Runs environment.py with the first Python 3.11 or newer that is found.
setlocal
set "found="
if defined PYTHON set "given=%PYTHON:"=%"
if defined PYTHON call :try "%given%"
call :try py -3
call :try python
call :try python3
rem Python's installer leaves PATH alone unless it is asked.
for /d %%F in ("%LOCALAPPDATA%\Programs\Python\Python3*") do call :try "%%~F\python.exe"
if not defined found goto no_python

%found% "%~dp0environment.py" %*
set "status=%errorlevel%"
goto end

:no_python
echo Kampfrunde needs Python 3.11 or newer, and none was found. 1>&2
echo Install it from https://www.python.org/downloads/ and then start this file again. 1>&2
echo Kampfrunde braucht Python 3.11 oder neuer. Installiere es von dieser Adresse und starte neu. 1>&2
set "status=1"

:end
rem A window that a double-click opened would close before an error or the tests' result is read.
set "wait=yes"
if "%status%"=="0" set "wait="
if "%status%"=="130" set "wait="
if "%~1"=="test" set "wait=yes"
rem With arguments it was typed, and that window stays open anyway.
if not "%~2"=="" set "wait="
if defined CI set "wait="
if defined wait pause
exit /b %status%

:try
if defined found exit /b
rem Each is run, since Windows has a "python" that only points to the Store.
call %* -c "import sys; sys.exit(0 if sys.version_info[0] == 3 and sys.version_info[1] not in range(11) else 1)" <nul >nul 2>nul
if "%errorlevel%"=="0" set found=%*
exit /b
