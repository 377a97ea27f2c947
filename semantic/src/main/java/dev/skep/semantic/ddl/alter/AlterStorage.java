package dev.skep.semantic.ddl.alter;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.format.StorageFormat;
import dev.skep.exec.scan.AllowedFormats;
import dev.skep.exec.storage.AllowedPaths;
import dev.skep.semantic.analyzer.AnalyzedStatement;
import dev.skep.semantic.analyzer.FormatClauses;
import dev.skep.semantic.ast.AstKind;
import dev.skep.semantic.ast.AstNode;
import dev.skep.semantic.catalog.Bucketing;
import dev.skep.semantic.catalog.IcebergRecord;
import dev.skep.semantic.catalog.Storage;
import dev.skep.semantic.catalog.Table;
import dev.skep.semantic.ddl.clause.DdlClauses;
import dev.skep.semantic.ddl.clause.PartitionTransforms;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Changes how and where a table or partition is said to be stored. No file changes. */
final class AlterStorage {
  private AlterStorage() {}

  static AnalyzedStatement serde(Alteration alter) {
    String serde = alter.change().child(0).stringValue().strip();
    return alter.changeStorage(
        "ALTERTABLE_SERIALIZER",
        storage -> {
          Storage changed = withSerDe(storage, serde, alter);
          new AllowedFormats(alter.settings()).checkSerDe(changed.format());
          return changed;
        });
  }

  static AnalyzedStatement serdeProperties(Alteration alter) {
    return alter.changeStorage(
        "ALTERTABLE_SERDEPROPERTIES",
        storage -> withSerDe(storage, storage.format().serde(), alter));
  }

  static AnalyzedStatement fileFormat(Alteration alter) {
    return alter.changeStorage(
        "ALTERTABLE_FILEFORMAT",
        storage ->
            storage.withFormat(
                FormatClauses.over(storage.format(), alter.change().children(), alter.settings())));
  }

  static AnalyzedStatement location(Alteration alter) {
    String location =
        AllowedPaths.of(alter.settings())
            .including(alter.table().storage().location())
            .qualify(DdlClauses.path(alter.change().child(0)));
    if (!alter.spec().isAbsent()) {
      alter.spec().completeValues();
    }
    return alter.changeStorage("ALTERTABLE_LOCATION", storage -> storage.withLocation(location));
  }

  static AnalyzedStatement clustering(Alteration alter) {
    AstNode clause = alter.change().child(0);
    return alter.changeStorage(
        "ALTERTABLE_CLUSTER_SORT",
        storage -> {
          Bucketing old = storage.bucketing();
          return storage.withBucketing(
              switch (clause.kind()) {
                case TOK_NOT_CLUSTERED -> null;
                case TOK_NOT_SORTED ->
                    old == null ? null : new Bucketing(old.count(), old.columns(), List.of());
                default -> DdlClauses.bucketing(clause, storage.columns());
              });
        });
  }

  static AnalyzedStatement bucketCount(Alteration alter) {
    int count = DdlClauses.bucketCount(alter.change().child(0));
    return alter.changeStorage(
        "ALTERTABLE_BUCKETNUM",
        storage -> {
          Bucketing old = storage.bucketing();
          if (old == null) {
            throw ErrorCode.INVALID_STATEMENT.at(
                alter.position(), alter.table().name() + " is not bucketed");
          }
          return storage.withBucketing(new Bucketing(count, old.columns(), old.order()));
        });
  }

  private static Storage withSerDe(Storage storage, String serde, Alteration alter) {
    Map<String, String> given = FormatClauses.propertiesIn(alter.change(), alter.settings());
    StorageFormat format = storage.format();
    Map<String, String> properties = new TreeMap<>(format.properties());
    if (alter.change().is(AstKind.TOK_ALTERTABLE_UNSETSERDEPROPERTIES)) {
      properties.keySet().removeAll(given.keySet());
    } else {
      properties.putAll(given);
    }
    return storage.withFormat(
        new StorageFormat(serde, format.inputFormat(), format.outputFormat(), properties));
  }

  /** Only new files are partitioned in the new way. */
  static AnalyzedStatement partitionSpec(Alteration alter) {
    Table table = alter.table();
    if (!IcebergRecord.is(table)) {
      throw ErrorCode.UNSUPPORTED.at(
          alter.position(), "SET PARTITION SPEC for a table that is not stored by Iceberg");
    }
    return alter.define(
        "ALTERTABLE_SETPARTSPEC",
        IcebergRecord.withPartitioning(
            table, PartitionTransforms.parse(alter.change(), table.allColumns())));
  }
}
