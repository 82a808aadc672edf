import type { ByteProgress } from './download.ts';
import type { CreateMonitor, CreateOptions } from './types.ts';

type Monitor = CreateMonitor & EventTarget;

/** Turns byte counts into `downloadprogress` events. These never go backwards, even on a retry. */
export function monitorProgress(monitor: CreateOptions['monitor']): ByteProgress {
  const target = Object.assign(new EventTarget(), { ondownloadprogress: null }) as Monitor;
  target.addEventListener('downloadprogress', (event) => target.ondownloadprogress?.(event));
  monitor?.(target);
  let reported = -1;
  return (loadedBytes, totalBytes) => {
    const loaded = loadedBytes / totalBytes;
    if (loaded <= reported) return;
    reported = loaded;
    const progress = { loaded, total: 1, lengthComputable: true, loadedBytes, totalBytes };
    target.dispatchEvent(Object.assign(new Event('downloadprogress'), progress));
  };
}
