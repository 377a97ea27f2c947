/**
 * Runs jobs on this machine's cores: {@link dev.skep.exec.local.LocalRunner}, on the {@link
 * dev.skep.exec.local.Workers} that all statements share. Uses jobs, tasks and blocks.
 */
package dev.skep.exec.local;
