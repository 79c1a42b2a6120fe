# PowerShell prefers this to hookbench.cmd, where cmd would run what follows a "&" in an argument.
$node = if ($env:HOOKBENCH_NODE) { $env:HOOKBENCH_NODE } else { 'node' }
$cli = Join-Path $PSScriptRoot '../../dist/cli.js'
$before = $env:ELECTRON_RUN_AS_NODE
$env:ELECTRON_RUN_AS_NODE = '1'
try {
    # Without a pipe after it, PowerShell doesn't wait for a program with windows, such as Electron.
    if ($MyInvocation.ExpectingInput) { $input | & $node $cli @args | Write-Output }
    else { & $node $cli @args | Write-Output }
} finally {
    $env:ELECTRON_RUN_AS_NODE = $before
}
exit $LASTEXITCODE
