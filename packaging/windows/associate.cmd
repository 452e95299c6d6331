@echo off
rem Offers the netlens.exe beside this script for model files, for the current user.
setlocal
set "classes=HKCU\Software\Classes"
reg add "%classes%\netlens.model" /ve /d "Neural-network model" /f
reg add "%classes%\netlens.model\shell\open\command" /ve /d "\"%~dp0netlens.exe\" --reuse-window \"%%1\"" /f
for %%e in (pt pth ckpt pt2 ptl pte bpte ptd om omc onnx safetensors) do (
    reg add "%classes%\.%%e\OpenWithProgids" /v netlens.model /t REG_NONE /f
)
