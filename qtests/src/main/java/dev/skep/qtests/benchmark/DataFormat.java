package dev.skep.qtests.benchmark;

/** A format that the tables can be in, with each engine's words for it. */
enum DataFormat {
  TEXT("ROW FORMAT DELIMITED FIELDS TERMINATED BY '|'", "csv OPTIONS (sep '|', quote '')"),
  PARQUET("STORED AS PARQUET", "parquet"),
  ORC("STORED AS ORC", "orc");

  final String hiveClause;
  final String sparkSource;

  DataFormat(String hiveClause, String sparkSource) {
    this.hiveClause = hiveClause;
    this.sparkSource = sparkSource;
  }
}
