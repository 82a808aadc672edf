// Says what the checker is doing: download, progress, result or failure, and on which backend.
import type { EditorView } from '@codemirror/view';
import type { Status } from '../checker.ts';
import { byId, count, megabytes, say } from '../dom.ts';
import { shownFindings } from '../editor/findings.ts';

const BACKEND_NAMES = { webgpu: 'WebGPU', cpu: 'CPU' };
/** A percentage would only flicker on a shorter text. */
const LONG_TEXT = 10_000;

function drawLoading(loaded: number, total: number): void {
  const downloading = total === 0 || loaded < total;
  byId('loading-title').textContent = downloading ? 'Loading the model' : 'Starting the model';
  byId('sizes').textContent = total > 0 ? `${megabytes(loaded)} of ${megabytes(total)} MB` : '';
  byId<HTMLProgressElement>('progress').value = total > 0 ? loaded / total : 0;
}

function summary(status: Status, found: number, length: number): string {
  switch (status.phase) {
    case 'loading':
      return 'Getting ready…';
    case 'checking':
      return length > LONG_TEXT ? `Checking… ${Math.floor(status.done * 100)}%` : 'Checking…';
    case 'checked':
      return found > 0 ? count(found, 'suggestion') : 'No suggestions';
    case 'failed':
      return 'Stopped';
  }
}

export function drawStatus(status: Status, { state }: EditorView): void {
  const { phase } = status;
  const found = state.field(shownFindings).length;
  const { length } = state.doc;
  const text = summary(status, found, length);
  byId('status').textContent = text;
  if (phase === 'checked') say('announcer', text);

  byId('loading').hidden = phase !== 'loading';
  if (phase === 'loading') drawLoading(status.loadedBytes, status.totalBytes);
  byId('failure').hidden = phase !== 'failed';
  say('failure-cause', phase === 'failed' ? status.cause : '');
  byId('backend').hidden = !('backend' in status);
  if ('backend' in status) say('backend', `Running on ${BACKEND_NAMES[status.backend]}`);

  byId('no-text').hidden = length > 0;
  byId('all-clear').hidden = phase !== 'checked' || found > 0 || length === 0;
  byId('accept-all').ariaDisabled = String(found === 0);
}
