package dev.skep.semantic.ddl;

import dev.skep.semantic.analyzer.SemanticAnalyzer;
import dev.skep.semantic.ast.AstKind;
import dev.skep.semantic.ast.AstNode;
import dev.skep.semantic.ddl.alter.AlterTable;
import dev.skep.semantic.ddl.clause.Commands;
import dev.skep.semantic.ddl.data.AnalyzeTable;
import dev.skep.semantic.ddl.data.ExportTable;
import dev.skep.semantic.ddl.data.ImportTable;
import dev.skep.semantic.ddl.data.LoadData;
import dev.skep.semantic.ddl.data.RepairTable;
import dev.skep.semantic.ddl.data.TruncateTable;
import dev.skep.semantic.ddl.database.AlterDatabase;
import dev.skep.semantic.ddl.database.CreateDatabase;
import dev.skep.semantic.ddl.database.DropDatabase;
import dev.skep.semantic.ddl.database.UseDatabase;
import dev.skep.semantic.ddl.function.CreateFunction;
import dev.skep.semantic.ddl.function.CreateMacro;
import dev.skep.semantic.ddl.function.DropFunction;
import dev.skep.semantic.ddl.function.DropMacro;
import dev.skep.semantic.ddl.show.DescribeDatabase;
import dev.skep.semantic.ddl.show.DescribeFunction;
import dev.skep.semantic.ddl.show.DescribeTable;
import dev.skep.semantic.ddl.show.ShowColumns;
import dev.skep.semantic.ddl.show.ShowCreateDatabase;
import dev.skep.semantic.ddl.show.ShowCreateTable;
import dev.skep.semantic.ddl.show.ShowDatabases;
import dev.skep.semantic.ddl.show.ShowFunctions;
import dev.skep.semantic.ddl.show.ShowMaterializedViews;
import dev.skep.semantic.ddl.show.ShowPartitions;
import dev.skep.semantic.ddl.show.ShowProperties;
import dev.skep.semantic.ddl.show.ShowTableStatus;
import dev.skep.semantic.ddl.show.ShowTables;
import dev.skep.semantic.ddl.table.AlterMaterializedView;
import dev.skep.semantic.ddl.table.CreateMaterializedView;
import dev.skep.semantic.ddl.table.CreateTable;
import dev.skep.semantic.ddl.table.CreateTableAsSelect;
import dev.skep.semantic.ddl.table.CreateView;
import dev.skep.semantic.ddl.table.DropTable;
import dev.skep.semantic.ddl.transaction.Abort;
import dev.skep.semantic.ddl.transaction.ShowCompactions;
import dev.skep.semantic.ddl.transaction.ShowLocks;
import dev.skep.semantic.ddl.transaction.ShowTransactions;
import java.util.Optional;

/** Maps the root of a statement that is no query to its analyzer. */
public final class DdlStatements {
  private DdlStatements() {}

  public static Optional<SemanticAnalyzer> analyzerFor(AstNode root) {
    return Optional.ofNullable(
        switch (root.kind()) {
          case TOK_CREATEDATABASE -> new CreateDatabase();
          case TOK_DROPDATABASE -> new DropDatabase();
          case TOK_SWITCHDATABASE -> new UseDatabase();
          case TOK_ALTERDATABASE_PROPERTIES,
              TOK_ALTERDATABASE_OWNER,
              TOK_ALTERDATABASE_LOCATION,
              TOK_ALTERDATABASE_MANAGEDLOCATION ->
              new AlterDatabase();
          case TOK_CREATETABLE ->
              root.has(AstKind.TOK_QUERY) ? new CreateTableAsSelect() : new CreateTable();
          case TOK_CREATEVIEW -> new CreateView();
          case TOK_CREATE_MATERIALIZED_VIEW -> new CreateMaterializedView();
          case TOK_ALTER_MATERIALIZED_VIEW_REBUILD, TOK_ALTER_MATERIALIZED_VIEW_REWRITE ->
              new AlterMaterializedView();
          case TOK_SHOWMATERIALIZEDVIEWS -> new ShowMaterializedViews();
          case TOK_EXPORT -> new ExportTable();
          case TOK_IMPORT -> new ImportTable();
          case TOK_DROPTABLE, TOK_DROPVIEW, TOK_DROP_MATERIALIZED_VIEW -> new DropTable();
          case TOK_ALTERTABLE -> new AlterTable();
          case TOK_ALTERVIEW ->
              root.has(AstKind.TOK_ALTERVIEW_AS) ? new CreateView() : new AlterTable();
          case TOK_LOAD -> new LoadData();
          case TOK_TRUNCATETABLE -> new TruncateTable();
          case TOK_MSCK -> new RepairTable();
          case TOK_ANALYZE -> new AnalyzeTable();
          case TOK_CREATEFUNCTION -> new CreateFunction();
          case TOK_DROPFUNCTION -> new DropFunction();
          // Functions are looked up in the catalog at each use, so there is nothing to reload.
          case TOK_RELOADFUNCTIONS -> (statement, context) -> Commands.nothing("RELOADFUNCTION");
          case TOK_CREATEMACRO -> new CreateMacro();
          case TOK_DROPMACRO -> new DropMacro();
          case TOK_DESCDATABASE -> new DescribeDatabase();
          case TOK_DESCTABLE -> new DescribeTable();
          case TOK_DESCFUNCTION -> new DescribeFunction();
          case TOK_SHOWDATABASES -> new ShowDatabases();
          case TOK_SHOWTABLES, TOK_SHOWVIEWS -> new ShowTables();
          case TOK_SHOWCOLUMNS -> new ShowColumns();
          case TOK_SHOWFUNCTIONS -> new ShowFunctions();
          case TOK_SHOWPARTITIONS -> new ShowPartitions();
          case TOK_SHOW_TBLPROPERTIES -> new ShowProperties();
          case TOK_SHOW_TABLESTATUS -> new ShowTableStatus();
          case TOK_SHOW_CREATETABLE -> new ShowCreateTable();
          case TOK_SHOW_CREATEDATABASE -> new ShowCreateDatabase();
          case TOK_SHOW_TRANSACTIONS -> new ShowTransactions();
          case TOK_SHOWLOCKS, TOK_SHOWDBLOCKS -> new ShowLocks();
          case TOK_SHOW_COMPACTIONS -> new ShowCompactions();
          case TOK_ABORT_TRANSACTIONS, TOK_ABORT_COMPACTIONS -> new Abort();
          default -> null;
        });
  }
}
