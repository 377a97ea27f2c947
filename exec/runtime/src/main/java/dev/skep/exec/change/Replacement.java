package dev.skep.exec.change;

import dev.skep.exec.write.StagedFile;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * A task's note of what takes a plain file's place.
 *
 * @param staged null if no row is left
 */
public record Replacement(String path, @Nullable StagedFile staged, long deletedRows)
    implements Serializable {}
