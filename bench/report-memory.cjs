const { readFileSync, writeSync } = process.getBuiltinModule('node:fs');

// On Linux, maxRSS starts at the parent's, so the kernel's own figure for the process is used.
function getPeakKilobytes() {
  if (process.platform !== 'linux') return process.resourceUsage().maxRSS;
  return /VmHWM:\s*(\d+)/.exec(readFileSync('/proc/self/status', 'utf8'))[1];
}

process.on('exit', () => writeSync(3, String(getPeakKilobytes())));
