import type { RunProgress } from '../../contract/run.js';
import type { Site } from '../../contract/site/index.js';
import type { Claim } from '../../store/runs/queue.js';
import type { JobOptions } from './job.js';

/** All that a job's process is told. It goes over a pipe, since the address may hold a password. */
export interface JobRequest {
  address: string;
  claim: Claim;
  site: Site;
  options: Omit<JobOptions, 'onProgress'>;
}

export interface Failure {
  message: string;
  stack?: string;
  /** The job was not at fault, so it is worth another attempt. */
  passing: boolean;
}

/** `isReady` says that the run is published, and that the process can take another. */
export type JobMessage = { progress: RunProgress } | { failure: Failure } | { isReady: true };
