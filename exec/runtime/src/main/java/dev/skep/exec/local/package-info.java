/**
 * Runs jobs on this machine's cores: {@link dev.skep.exec.local.LocalRunner}. Uses jobs, tasks and
 * blocks.
 */
package dev.skep.exec.local;
