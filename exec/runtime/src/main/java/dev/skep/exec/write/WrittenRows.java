package dev.skep.exec.write;

/** A task's note of a file that it wrote, from which an insert's rows are counted. */
public interface WrittenRows {
  long rows();
}
