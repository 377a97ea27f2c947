package dev.skep.tables.commit;

import dev.skep.exec.error.Warnings;
import dev.skep.exec.setting.Settings;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/**
 * The statement in whose course recovery runs.
 *
 * @param notes hears at once that recovery sets to work
 * @param warnings hears what came of it
 */
public record RecoveryContext(
    Settings settings, BooleanSupplier cancelled, Consumer<String> notes, Warnings warnings) {}
