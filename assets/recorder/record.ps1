# Hookbench's recorder: stores the payload on stdin as one file. It does what record.sh does, and
# runs on Windows PowerShell 5.1. The hook's command silences it and fixes the exit status at 0.
param([string]$EventName)

$ErrorActionPreference = 'Stop'
$store = [IO.Path]::Combine($PSScriptRoot, 'recordings')
$folder = [IO.Path]::Combine($store, 'v1')

# Some Antigravity versions leave stdin open, so the wait is short once the payload looks complete.
function Read-Payload {
    $stdin = [Console]::OpenStandardInput()
    $payload = [IO.MemoryStream]::new()
    $buffer = [byte[]]::new(65536)
    $clock = [Diagnostics.Stopwatch]::StartNew()
    $waitMs = 500
    while ($clock.ElapsedMilliseconds -lt 600 -and $payload.Length -le 17MB) {
        $read = $stdin.ReadAsync($buffer, 0, $buffer.Length)
        if (-not $read.Wait($waitMs) -or $read.Result -eq 0) { break }
        $payload.Write($buffer, 0, $read.Result)
        $waitMs = if ($buffer[$read.Result - 1] -eq [byte][char]'}') { 50 } else { 500 }
    }
    , $payload.ToArray()
}

function Save-Payload([byte[]]$Bytes) {
    $conversation = "$env:ANTIGRAVITY_CONVERSATION_ID"
    if ($conversation -notmatch '^[A-Za-z0-9_-]{1,100}\z') { $conversation = '' }
    $serial = 0
    do {
        $path = [IO.Path]::Combine($folder, "$PID-$serial.$EventName.$conversation.json")
        $serial++
    } while ([IO.File]::Exists($path))
    [IO.File]::WriteAllBytes($path, $Bytes)
}

# The agent waits for a sweep, so it runs as rarely as the limits allow, and for 400 ms at most.
function Invoke-Sweep([int]$Size) {
    $days, $megabytes = 14, 100
    $limits = [IO.Path]::Combine($PSScriptRoot, 'limits')
    if ([IO.File]::Exists($limits)) { $days, $megabytes = [int[]](-split [IO.File]::ReadAllText($limits)) }
    $arrivals = [IO.Path]::Combine($store, 'arrivals')
    $swept = [IO.Path]::Combine($store, 'swept')
    [IO.File]::AppendAllText($arrivals, '.')
    $isDue = [IO.FileInfo]::new($arrivals).Length * 32KB -ge $megabytes * 1MB / 20 -or $Size -gt 32KB -or
        [IO.File]::GetLastWriteTimeUtc($swept) -lt [DateTime]::UtcNow.AddMinutes(-10)
    if (-not $isDue) { return }

    $clock = [Diagnostics.Stopwatch]::StartNew()
    $files = [IO.DirectoryInfo]::new($folder).GetFiles('*.json')
    [Array]::Sort([Array][DateTime[]]$files.LastWriteTimeUtc, [Array]$files)
    [Array]::Reverse($files)
    $oldest = [DateTime]::UtcNow.AddDays(-$days)
    $room = $megabytes * 1MB * 19 / 20
    $used = 0
    foreach ($file in $files) {
        $onDisk = [Math]::Ceiling($file.Length / 4KB) * 4KB
        if ($onDisk -le $room) { $used += $onDisk }
        if ($onDisk -le $room -and $used -le $room -and $file.LastWriteTimeUtc -ge $oldest) { continue }
        $file.Delete()
        if ($clock.ElapsedMilliseconds -gt 400) { return }
    }
    [IO.File]::WriteAllText($arrivals, '')
    [IO.File]::WriteAllText($swept, '.')
}

try {
    $bytes = Read-Payload
    if ($bytes.Length -gt 0) {
        $null = [IO.Directory]::CreateDirectory($folder)
        try { Save-Payload $bytes } finally { Invoke-Sweep $bytes.Length }
    }
} finally {
    # A read that is still pending must not keep the process alive.
    [Environment]::Exit(0)
}
