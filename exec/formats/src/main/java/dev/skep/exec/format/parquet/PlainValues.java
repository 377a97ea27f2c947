package dev.skep.exec.format.parquet;

import dev.skep.exec.value.Text;

/** Values in the PLAIN encoding. */
interface PlainValues extends PageValues {
  /** Starts on another page. */
  void reset(Text page);
}
