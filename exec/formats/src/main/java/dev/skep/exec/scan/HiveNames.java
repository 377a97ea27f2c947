package dev.skep.exec.scan;

/** The class names by which catalogs know Hive's own formats. */
final class HiveNames {
  static final String SERDE = "org.apache.hadoop.hive.serde2.";
  static final String IO = "org.apache.hadoop.hive.ql.io.";

  static final String SIMPLE_SERDE = SERDE + "lazy.LazySimpleSerDe";
  static final String JSON_SERDE = SERDE + "JsonSerDe";
  static final String CSV_SERDE = SERDE + "OpenCSVSerde";
  static final String AVRO_SERDE = SERDE + "avro.AvroSerDe";
  static final String BINARY_COLUMNAR_SERDE = SERDE + "columnar.LazyBinaryColumnarSerDe";
  static final String TEXT_COLUMNAR_SERDE = SERDE + "columnar.ColumnarSerDe";
  static final String ORC_SERDE = IO + "orc.OrcSerde";
  static final String PARQUET_SERDE = IO + "parquet.serde.ParquetHiveSerDe";

  static final String TEXT_INPUT = "org.apache.hadoop.mapred.TextInputFormat";
  static final String TEXT_OUTPUT = IO + "HiveIgnoreKeyTextOutputFormat";
  static final String SEQUENCE_INPUT = "org.apache.hadoop.mapred.SequenceFileInputFormat";
  static final String SEQUENCE_OUTPUT = IO + "HiveSequenceFileOutputFormat";
  static final String RCFILE_INPUT = IO + "RCFileInputFormat";
  static final String RCFILE_OUTPUT = IO + "RCFileOutputFormat";
  static final String AVRO_INPUT = IO + "avro.AvroContainerInputFormat";
  static final String AVRO_OUTPUT = IO + "avro.AvroContainerOutputFormat";
  static final String ORC_INPUT = IO + "orc.OrcInputFormat";
  static final String ORC_OUTPUT = IO + "orc.OrcOutputFormat";
  static final String PARQUET_INPUT = IO + "parquet.MapredParquetInputFormat";
  static final String PARQUET_OUTPUT = IO + "parquet.MapredParquetOutputFormat";

  private HiveNames() {}
}
