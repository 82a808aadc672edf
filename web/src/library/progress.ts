import type { ByteProgress } from './download.ts';
import type { CreateMonitor, CreateOptions } from './types.ts';

/** Turns byte counts into `downloadprogress` events. These never go backwards, even on a retry. */
export function monitorProgress(monitor: CreateOptions['monitor']): ByteProgress {
  const target = new EventTarget();
  monitor?.(target as unknown as CreateMonitor);
  let reported = -1;
  return (loadedBytes, totalBytes) => {
    const loaded = loadedBytes / totalBytes;
    if (loaded <= reported) return;
    reported = loaded;
    const progress = { loaded, total: 1, loadedBytes, totalBytes };
    target.dispatchEvent(Object.assign(new Event('downloadprogress'), progress));
  };
}
