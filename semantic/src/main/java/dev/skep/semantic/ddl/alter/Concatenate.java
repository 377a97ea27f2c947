package dev.skep.semantic.ddl.alter;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.scan.FormatDescriptor;
import dev.skep.semantic.analyzer.AnalyzedStatement;
import dev.skep.semantic.ddl.clause.Rewrite;
import java.util.List;

/** CONCATENATE: writes the rows of a table or partition again, as few files. */
final class Concatenate {
  private Concatenate() {}

  static AnalyzedStatement analyze(Alteration alter) {
    if (alter.table().isTransactional()) {
      return Compact.majorAtOnce(alter);
    } else if (FormatDescriptor.ofOutput(alter.table().storage().format())
        == FormatDescriptor.TEXT) {
      throw ErrorCode.UNSUPPORTED.at(alter.position(), "CONCATENATE of text files");
    }
    String operation = alter.spec().isAbsent() ? "ALTER_TABLE_MERGE" : "ALTER_PARTITION_MERGE";
    return Rewrite.inPlace(operation, alter.table(), alter.spec(), List.of(), alter.context());
  }
}
