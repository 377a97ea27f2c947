package dev.skep.exec.change;

import java.io.Serializable;

/** A task's note that a file's rows have been written anew, so that the file must go. */
public record RewrittenFile(String path) implements Serializable {}
