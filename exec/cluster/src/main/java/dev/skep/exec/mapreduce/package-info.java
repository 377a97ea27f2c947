/**
 * Runs each job as one MapReduce job. Start at {@link dev.skep.exec.mapreduce.MapReduceRunner}.
 * Uses {@code exec.cluster} for all that is not particular to MapReduce.
 */
package dev.skep.exec.mapreduce;
