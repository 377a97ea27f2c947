package dev.skep.compiler.stage;

import dev.skep.exec.kernel.SampleStep;
import java.util.List;

/**
 * What is known of a stage's output: an estimate before it has run, a measurement after.
 *
 * @param bytes the size as batches in memory
 * @param samples what its tasks sampled, if they were asked to
 */
public record StageStatistics(long rows, long bytes, List<SampleStep.Sample> samples) {}
