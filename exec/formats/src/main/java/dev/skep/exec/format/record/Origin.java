package dev.skep.exec.format.record;

/**
 * Where records come from.
 *
 * @param unit what a record is called, such as "line"
 * @param start the byte of the file at which the split begins
 */
public record Origin(String path, String unit, long start) {
  /** Names a record of the split, counted from 0. */
  public String locate(long record) {
    return path + ", " + unit + " " + (record + 1) + (start == 0 ? "" : " after byte " + start);
  }
}
