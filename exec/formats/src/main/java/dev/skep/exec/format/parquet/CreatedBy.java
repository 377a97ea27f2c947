package dev.skep.exec.format.parquet;

/** The name and version of a file's writer, and what follows from them. */
record CreatedBy(String text) {
  /**
   * Hive takes INT96 timestamps for UTC only if the name starts with "parquet-mr", and Impala only
   * if " version" follows. Readers drop the string statistics of versions before 1.8, and some of
   * those before 1.10. This is the version in Hive 4.0.1, whose files these resemble.
   */
  static final CreatedBy SKEP = new CreatedBy("parquet-mr version 1.13.1 (build skep)");

  boolean storesInstants() {
    return text.startsWith("parquet-mr");
  }

  /**
   * Java's writer compared bytes as signed before 1.10, and that of C++ before 1.3. The latter
   * misordered decimals until Arrow 4, when its name became parquet-cpp-arrow.
   */
  boolean misordersBytes(boolean decimals) {
    return isVersionOneBelow("parquet-mr", 10)
        || isVersionOneBelow("parquet-cpp", 3)
        || (decimals && text.startsWith("parquet-cpp version "));
  }

  private boolean isVersionOneBelow(String application, int minor) {
    String prefix = application + " version 1.";
    for (int older = 0; older < minor && text.startsWith(prefix); older++) {
      if (text.startsWith(older + ".", prefix.length())) {
        return true;
      }
    }
    return false;
  }
}
