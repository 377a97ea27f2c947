package dev.skep.compiler.stage;

import dev.skep.compiler.stage.VertexOutput.ShuffleWrite;
import java.util.List;

/**
 * The edges from a stage's map vertices to its reduce vertex. With two inputs it is a join: the
 * first is built, and the reduce vertex starts with the probe.
 *
 * @param inputs in the order of their tags
 * @param tasks how many reduce tasks the plan or the user demands, or 0 to let the runner choose
 * @param divisible only a join needs equal keys together, and it keeps no unmatched build row; so
 *     several tasks may share the probe rows of one partition
 */
public record Shuffle(List<ShuffleWrite> inputs, Vertex reduce, int tasks, boolean divisible) {}
