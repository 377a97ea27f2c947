package dev.skep.qtests.benchmark;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** Tables and the queries that are timed on them. */
enum Suite {
  TPCH,
  CLICKSTREAM,
  ETL;

  /** Where the tables lie under {@code root}. The ETL jobs read the clickstream. */
  DataFolder data(Path root, double scale) {
    return switch (this) {
      case TPCH -> new DataFolder(root.resolve("tpch-" + scale), TpchData.tables(), scale);
      case CLICKSTREAM, ETL ->
          new DataFolder(root.resolve("clickstream-" + scale), ClickstreamData.tables(), scale);
    };
  }

  List<SuiteQuery> queries() throws IOException {
    return switch (this) {
      case TPCH -> TpchData.queries();
      case CLICKSTREAM -> SuiteQuery.readAll("clickstream.sql");
      case ETL -> SuiteQuery.readAll("etl.sql");
    };
  }
}
