/**
 * The job model, the same for every {@link dev.skep.exec.job.Runner}: a {@link
 * dev.skep.exec.job.Job} is map pipelines, perhaps a shuffle, and a reduce pipeline. Uses tasks.
 */
package dev.skep.exec.job;
