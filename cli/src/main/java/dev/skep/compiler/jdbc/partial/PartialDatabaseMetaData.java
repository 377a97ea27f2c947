package dev.skep.compiler.jdbc.partial;

import static dev.skep.compiler.jdbc.partial.Refusals.unsupported;

import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.RowIdLifetime;
import java.sql.SQLException;

/** The methods of {@link DatabaseMetaData} that the driver refuses. */
public interface PartialDatabaseMetaData extends DatabaseMetaData, PlainWrapper {
  @Override
  default boolean allProceduresAreCallable() throws SQLException {
    throw unsupported("DatabaseMetaData.allProceduresAreCallable");
  }

  @Override
  default boolean allTablesAreSelectable() throws SQLException {
    throw unsupported("DatabaseMetaData.allTablesAreSelectable");
  }

  @Override
  default boolean autoCommitFailureClosesAllResultSets() throws SQLException {
    throw unsupported("DatabaseMetaData.autoCommitFailureClosesAllResultSets");
  }

  @Override
  default boolean dataDefinitionCausesTransactionCommit() throws SQLException {
    throw unsupported("DatabaseMetaData.dataDefinitionCausesTransactionCommit");
  }

  @Override
  default boolean dataDefinitionIgnoredInTransactions() throws SQLException {
    throw unsupported("DatabaseMetaData.dataDefinitionIgnoredInTransactions");
  }

  @Override
  default boolean deletesAreDetected(int type) throws SQLException {
    throw unsupported("DatabaseMetaData.deletesAreDetected");
  }

  @Override
  default boolean doesMaxRowSizeIncludeBlobs() throws SQLException {
    throw unsupported("DatabaseMetaData.doesMaxRowSizeIncludeBlobs");
  }

  @Override
  default boolean generatedKeyAlwaysReturned() throws SQLException {
    throw unsupported("DatabaseMetaData.generatedKeyAlwaysReturned");
  }

  @Override
  default ResultSet getAttributes(String catalog, String schema, String name, String part)
      throws SQLException {
    throw unsupported("DatabaseMetaData.getAttributes");
  }

  @Override
  default ResultSet getBestRowIdentifier(
      String catalog, String schema, String name, int scope, boolean nullable) throws SQLException {
    throw unsupported("DatabaseMetaData.getBestRowIdentifier");
  }

  @Override
  default String getCatalogSeparator() throws SQLException {
    throw unsupported("DatabaseMetaData.getCatalogSeparator");
  }

  @Override
  default String getCatalogTerm() throws SQLException {
    throw unsupported("DatabaseMetaData.getCatalogTerm");
  }

  @Override
  default ResultSet getClientInfoProperties() throws SQLException {
    throw unsupported("DatabaseMetaData.getClientInfoProperties");
  }

  @Override
  default ResultSet getColumnPrivileges(String catalog, String schema, String name, String part)
      throws SQLException {
    throw unsupported("DatabaseMetaData.getColumnPrivileges");
  }

  @Override
  default int getDatabaseMajorVersion() throws SQLException {
    throw unsupported("DatabaseMetaData.getDatabaseMajorVersion");
  }

  @Override
  default int getDatabaseMinorVersion() throws SQLException {
    throw unsupported("DatabaseMetaData.getDatabaseMinorVersion");
  }

  @Override
  default int getDefaultTransactionIsolation() throws SQLException {
    throw unsupported("DatabaseMetaData.getDefaultTransactionIsolation");
  }

  @Override
  default String getExtraNameCharacters() throws SQLException {
    throw unsupported("DatabaseMetaData.getExtraNameCharacters");
  }

  @Override
  default ResultSet getFunctionColumns(String catalog, String schema, String name, String part)
      throws SQLException {
    throw unsupported("DatabaseMetaData.getFunctionColumns");
  }

  @Override
  default ResultSet getIndexInfo(
      String catalog, String schema, String name, boolean unique, boolean approximate)
      throws SQLException {
    throw unsupported("DatabaseMetaData.getIndexInfo");
  }

  @Override
  default int getJDBCMajorVersion() throws SQLException {
    throw unsupported("DatabaseMetaData.getJDBCMajorVersion");
  }

  @Override
  default int getJDBCMinorVersion() throws SQLException {
    throw unsupported("DatabaseMetaData.getJDBCMinorVersion");
  }

  @Override
  default int getMaxBinaryLiteralLength() throws SQLException {
    throw unsupported("DatabaseMetaData.getMaxBinaryLiteralLength");
  }

  @Override
  default int getMaxCatalogNameLength() throws SQLException {
    throw unsupported("DatabaseMetaData.getMaxCatalogNameLength");
  }

  @Override
  default int getMaxCharLiteralLength() throws SQLException {
    throw unsupported("DatabaseMetaData.getMaxCharLiteralLength");
  }

  @Override
  default int getMaxColumnNameLength() throws SQLException {
    throw unsupported("DatabaseMetaData.getMaxColumnNameLength");
  }

  @Override
  default int getMaxColumnsInGroupBy() throws SQLException {
    throw unsupported("DatabaseMetaData.getMaxColumnsInGroupBy");
  }

  @Override
  default int getMaxColumnsInIndex() throws SQLException {
    throw unsupported("DatabaseMetaData.getMaxColumnsInIndex");
  }

  @Override
  default int getMaxColumnsInOrderBy() throws SQLException {
    throw unsupported("DatabaseMetaData.getMaxColumnsInOrderBy");
  }

  @Override
  default int getMaxColumnsInSelect() throws SQLException {
    throw unsupported("DatabaseMetaData.getMaxColumnsInSelect");
  }

  @Override
  default int getMaxColumnsInTable() throws SQLException {
    throw unsupported("DatabaseMetaData.getMaxColumnsInTable");
  }

  @Override
  default int getMaxConnections() throws SQLException {
    throw unsupported("DatabaseMetaData.getMaxConnections");
  }

  @Override
  default int getMaxCursorNameLength() throws SQLException {
    throw unsupported("DatabaseMetaData.getMaxCursorNameLength");
  }

  @Override
  default int getMaxIndexLength() throws SQLException {
    throw unsupported("DatabaseMetaData.getMaxIndexLength");
  }

  @Override
  default long getMaxLogicalLobSize() throws SQLException {
    throw unsupported("DatabaseMetaData.getMaxLogicalLobSize");
  }

  @Override
  default int getMaxProcedureNameLength() throws SQLException {
    throw unsupported("DatabaseMetaData.getMaxProcedureNameLength");
  }

  @Override
  default int getMaxRowSize() throws SQLException {
    throw unsupported("DatabaseMetaData.getMaxRowSize");
  }

  @Override
  default int getMaxSchemaNameLength() throws SQLException {
    throw unsupported("DatabaseMetaData.getMaxSchemaNameLength");
  }

  @Override
  default int getMaxStatementLength() throws SQLException {
    throw unsupported("DatabaseMetaData.getMaxStatementLength");
  }

  @Override
  default int getMaxStatements() throws SQLException {
    throw unsupported("DatabaseMetaData.getMaxStatements");
  }

  @Override
  default int getMaxTableNameLength() throws SQLException {
    throw unsupported("DatabaseMetaData.getMaxTableNameLength");
  }

  @Override
  default int getMaxTablesInSelect() throws SQLException {
    throw unsupported("DatabaseMetaData.getMaxTablesInSelect");
  }

  @Override
  default int getMaxUserNameLength() throws SQLException {
    throw unsupported("DatabaseMetaData.getMaxUserNameLength");
  }

  @Override
  default String getNumericFunctions() throws SQLException {
    throw unsupported("DatabaseMetaData.getNumericFunctions");
  }

  @Override
  default ResultSet getProcedureColumns(String catalog, String schema, String name, String part)
      throws SQLException {
    throw unsupported("DatabaseMetaData.getProcedureColumns");
  }

  @Override
  default String getProcedureTerm() throws SQLException {
    throw unsupported("DatabaseMetaData.getProcedureTerm");
  }

  @Override
  default ResultSet getProcedures(String catalog, String schema, String name) throws SQLException {
    throw unsupported("DatabaseMetaData.getProcedures");
  }

  @Override
  default ResultSet getPseudoColumns(String catalog, String schema, String name, String part)
      throws SQLException {
    throw unsupported("DatabaseMetaData.getPseudoColumns");
  }

  @Override
  default int getResultSetHoldability() throws SQLException {
    throw unsupported("DatabaseMetaData.getResultSetHoldability");
  }

  @Override
  default RowIdLifetime getRowIdLifetime() throws SQLException {
    throw unsupported("DatabaseMetaData.getRowIdLifetime");
  }

  @Override
  default String getSQLKeywords() throws SQLException {
    throw unsupported("DatabaseMetaData.getSQLKeywords");
  }

  @Override
  default int getSQLStateType() throws SQLException {
    throw unsupported("DatabaseMetaData.getSQLStateType");
  }

  @Override
  default String getSchemaTerm() throws SQLException {
    throw unsupported("DatabaseMetaData.getSchemaTerm");
  }

  @Override
  default String getStringFunctions() throws SQLException {
    throw unsupported("DatabaseMetaData.getStringFunctions");
  }

  @Override
  default ResultSet getSuperTables(String catalog, String schema, String name) throws SQLException {
    throw unsupported("DatabaseMetaData.getSuperTables");
  }

  @Override
  default ResultSet getSuperTypes(String catalog, String schema, String name) throws SQLException {
    throw unsupported("DatabaseMetaData.getSuperTypes");
  }

  @Override
  default String getSystemFunctions() throws SQLException {
    throw unsupported("DatabaseMetaData.getSystemFunctions");
  }

  @Override
  default ResultSet getTablePrivileges(String catalog, String schema, String name)
      throws SQLException {
    throw unsupported("DatabaseMetaData.getTablePrivileges");
  }

  @Override
  default String getTimeDateFunctions() throws SQLException {
    throw unsupported("DatabaseMetaData.getTimeDateFunctions");
  }

  @Override
  default ResultSet getUDTs(String catalog, String schema, String name, int[] types)
      throws SQLException {
    throw unsupported("DatabaseMetaData.getUDTs");
  }

  @Override
  default String getUserName() throws SQLException {
    throw unsupported("DatabaseMetaData.getUserName");
  }

  @Override
  default ResultSet getVersionColumns(String catalog, String schema, String name)
      throws SQLException {
    throw unsupported("DatabaseMetaData.getVersionColumns");
  }

  @Override
  default boolean insertsAreDetected(int type) throws SQLException {
    throw unsupported("DatabaseMetaData.insertsAreDetected");
  }

  @Override
  default boolean isCatalogAtStart() throws SQLException {
    throw unsupported("DatabaseMetaData.isCatalogAtStart");
  }

  @Override
  default boolean isReadOnly() throws SQLException {
    throw unsupported("DatabaseMetaData.isReadOnly");
  }

  @Override
  default boolean locatorsUpdateCopy() throws SQLException {
    throw unsupported("DatabaseMetaData.locatorsUpdateCopy");
  }

  @Override
  default boolean nullPlusNonNullIsNull() throws SQLException {
    throw unsupported("DatabaseMetaData.nullPlusNonNullIsNull");
  }

  @Override
  default boolean nullsAreSortedAtEnd() throws SQLException {
    throw unsupported("DatabaseMetaData.nullsAreSortedAtEnd");
  }

  @Override
  default boolean nullsAreSortedAtStart() throws SQLException {
    throw unsupported("DatabaseMetaData.nullsAreSortedAtStart");
  }

  @Override
  default boolean nullsAreSortedHigh() throws SQLException {
    throw unsupported("DatabaseMetaData.nullsAreSortedHigh");
  }

  @Override
  default boolean nullsAreSortedLow() throws SQLException {
    throw unsupported("DatabaseMetaData.nullsAreSortedLow");
  }

  @Override
  default boolean othersDeletesAreVisible(int type) throws SQLException {
    throw unsupported("DatabaseMetaData.othersDeletesAreVisible");
  }

  @Override
  default boolean othersInsertsAreVisible(int type) throws SQLException {
    throw unsupported("DatabaseMetaData.othersInsertsAreVisible");
  }

  @Override
  default boolean othersUpdatesAreVisible(int type) throws SQLException {
    throw unsupported("DatabaseMetaData.othersUpdatesAreVisible");
  }

  @Override
  default boolean ownDeletesAreVisible(int type) throws SQLException {
    throw unsupported("DatabaseMetaData.ownDeletesAreVisible");
  }

  @Override
  default boolean ownInsertsAreVisible(int type) throws SQLException {
    throw unsupported("DatabaseMetaData.ownInsertsAreVisible");
  }

  @Override
  default boolean ownUpdatesAreVisible(int type) throws SQLException {
    throw unsupported("DatabaseMetaData.ownUpdatesAreVisible");
  }

  @Override
  default boolean storesLowerCaseIdentifiers() throws SQLException {
    throw unsupported("DatabaseMetaData.storesLowerCaseIdentifiers");
  }

  @Override
  default boolean storesLowerCaseQuotedIdentifiers() throws SQLException {
    throw unsupported("DatabaseMetaData.storesLowerCaseQuotedIdentifiers");
  }

  @Override
  default boolean storesMixedCaseIdentifiers() throws SQLException {
    throw unsupported("DatabaseMetaData.storesMixedCaseIdentifiers");
  }

  @Override
  default boolean storesMixedCaseQuotedIdentifiers() throws SQLException {
    throw unsupported("DatabaseMetaData.storesMixedCaseQuotedIdentifiers");
  }

  @Override
  default boolean storesUpperCaseIdentifiers() throws SQLException {
    throw unsupported("DatabaseMetaData.storesUpperCaseIdentifiers");
  }

  @Override
  default boolean storesUpperCaseQuotedIdentifiers() throws SQLException {
    throw unsupported("DatabaseMetaData.storesUpperCaseQuotedIdentifiers");
  }

  @Override
  default boolean supportsANSI92EntryLevelSQL() throws SQLException {
    throw unsupported("DatabaseMetaData.supportsANSI92EntryLevelSQL");
  }

  @Override
  default boolean supportsANSI92FullSQL() throws SQLException {
    throw unsupported("DatabaseMetaData.supportsANSI92FullSQL");
  }

  @Override
  default boolean supportsANSI92IntermediateSQL() throws SQLException {
    throw unsupported("DatabaseMetaData.supportsANSI92IntermediateSQL");
  }

  @Override
  default boolean supportsAlterTableWithAddColumn() throws SQLException {
    throw unsupported("DatabaseMetaData.supportsAlterTableWithAddColumn");
  }

  @Override
  default boolean supportsAlterTableWithDropColumn() throws SQLException {
    throw unsupported("DatabaseMetaData.supportsAlterTableWithDropColumn");
  }

  @Override
  default boolean supportsCatalogsInDataManipulation() throws SQLException {
    throw unsupported("DatabaseMetaData.supportsCatalogsInDataManipulation");
  }

  @Override
  default boolean supportsCatalogsInIndexDefinitions() throws SQLException {
    throw unsupported("DatabaseMetaData.supportsCatalogsInIndexDefinitions");
  }

  @Override
  default boolean supportsCatalogsInPrivilegeDefinitions() throws SQLException {
    throw unsupported("DatabaseMetaData.supportsCatalogsInPrivilegeDefinitions");
  }

  @Override
  default boolean supportsCatalogsInProcedureCalls() throws SQLException {
    throw unsupported("DatabaseMetaData.supportsCatalogsInProcedureCalls");
  }

  @Override
  default boolean supportsCatalogsInTableDefinitions() throws SQLException {
    throw unsupported("DatabaseMetaData.supportsCatalogsInTableDefinitions");
  }

  @Override
  default boolean supportsColumnAliasing() throws SQLException {
    throw unsupported("DatabaseMetaData.supportsColumnAliasing");
  }

  @Override
  default boolean supportsConvert() throws SQLException {
    throw unsupported("DatabaseMetaData.supportsConvert");
  }

  @Override
  default boolean supportsConvert(int from, int to) throws SQLException {
    throw unsupported("DatabaseMetaData.supportsConvert");
  }

  @Override
  default boolean supportsCoreSQLGrammar() throws SQLException {
    throw unsupported("DatabaseMetaData.supportsCoreSQLGrammar");
  }

  @Override
  default boolean supportsCorrelatedSubqueries() throws SQLException {
    throw unsupported("DatabaseMetaData.supportsCorrelatedSubqueries");
  }

  @Override
  default boolean supportsDataDefinitionAndDataManipulationTransactions() throws SQLException {
    throw unsupported("DatabaseMetaData.supportsDataDefinitionAndDataManipulationTransactions");
  }

  @Override
  default boolean supportsDataManipulationTransactionsOnly() throws SQLException {
    throw unsupported("DatabaseMetaData.supportsDataManipulationTransactionsOnly");
  }

  @Override
  default boolean supportsDifferentTableCorrelationNames() throws SQLException {
    throw unsupported("DatabaseMetaData.supportsDifferentTableCorrelationNames");
  }

  @Override
  default boolean supportsExpressionsInOrderBy() throws SQLException {
    throw unsupported("DatabaseMetaData.supportsExpressionsInOrderBy");
  }

  @Override
  default boolean supportsExtendedSQLGrammar() throws SQLException {
    throw unsupported("DatabaseMetaData.supportsExtendedSQLGrammar");
  }

  @Override
  default boolean supportsFullOuterJoins() throws SQLException {
    throw unsupported("DatabaseMetaData.supportsFullOuterJoins");
  }

  @Override
  default boolean supportsGetGeneratedKeys() throws SQLException {
    throw unsupported("DatabaseMetaData.supportsGetGeneratedKeys");
  }

  @Override
  default boolean supportsGroupBy() throws SQLException {
    throw unsupported("DatabaseMetaData.supportsGroupBy");
  }

  @Override
  default boolean supportsGroupByBeyondSelect() throws SQLException {
    throw unsupported("DatabaseMetaData.supportsGroupByBeyondSelect");
  }

  @Override
  default boolean supportsGroupByUnrelated() throws SQLException {
    throw unsupported("DatabaseMetaData.supportsGroupByUnrelated");
  }

  @Override
  default boolean supportsIntegrityEnhancementFacility() throws SQLException {
    throw unsupported("DatabaseMetaData.supportsIntegrityEnhancementFacility");
  }

  @Override
  default boolean supportsLikeEscapeClause() throws SQLException {
    throw unsupported("DatabaseMetaData.supportsLikeEscapeClause");
  }

  @Override
  default boolean supportsLimitedOuterJoins() throws SQLException {
    throw unsupported("DatabaseMetaData.supportsLimitedOuterJoins");
  }

  @Override
  default boolean supportsMinimumSQLGrammar() throws SQLException {
    throw unsupported("DatabaseMetaData.supportsMinimumSQLGrammar");
  }

  @Override
  default boolean supportsMixedCaseIdentifiers() throws SQLException {
    throw unsupported("DatabaseMetaData.supportsMixedCaseIdentifiers");
  }

  @Override
  default boolean supportsMixedCaseQuotedIdentifiers() throws SQLException {
    throw unsupported("DatabaseMetaData.supportsMixedCaseQuotedIdentifiers");
  }

  @Override
  default boolean supportsMultipleOpenResults() throws SQLException {
    throw unsupported("DatabaseMetaData.supportsMultipleOpenResults");
  }

  @Override
  default boolean supportsMultipleResultSets() throws SQLException {
    throw unsupported("DatabaseMetaData.supportsMultipleResultSets");
  }

  @Override
  default boolean supportsMultipleTransactions() throws SQLException {
    throw unsupported("DatabaseMetaData.supportsMultipleTransactions");
  }

  @Override
  default boolean supportsNamedParameters() throws SQLException {
    throw unsupported("DatabaseMetaData.supportsNamedParameters");
  }

  @Override
  default boolean supportsNonNullableColumns() throws SQLException {
    throw unsupported("DatabaseMetaData.supportsNonNullableColumns");
  }

  @Override
  default boolean supportsOpenCursorsAcrossCommit() throws SQLException {
    throw unsupported("DatabaseMetaData.supportsOpenCursorsAcrossCommit");
  }

  @Override
  default boolean supportsOpenCursorsAcrossRollback() throws SQLException {
    throw unsupported("DatabaseMetaData.supportsOpenCursorsAcrossRollback");
  }

  @Override
  default boolean supportsOpenStatementsAcrossCommit() throws SQLException {
    throw unsupported("DatabaseMetaData.supportsOpenStatementsAcrossCommit");
  }

  @Override
  default boolean supportsOpenStatementsAcrossRollback() throws SQLException {
    throw unsupported("DatabaseMetaData.supportsOpenStatementsAcrossRollback");
  }

  @Override
  default boolean supportsOrderByUnrelated() throws SQLException {
    throw unsupported("DatabaseMetaData.supportsOrderByUnrelated");
  }

  @Override
  default boolean supportsOuterJoins() throws SQLException {
    throw unsupported("DatabaseMetaData.supportsOuterJoins");
  }

  @Override
  default boolean supportsPositionedDelete() throws SQLException {
    throw unsupported("DatabaseMetaData.supportsPositionedDelete");
  }

  @Override
  default boolean supportsPositionedUpdate() throws SQLException {
    throw unsupported("DatabaseMetaData.supportsPositionedUpdate");
  }

  @Override
  default boolean supportsRefCursors() throws SQLException {
    throw unsupported("DatabaseMetaData.supportsRefCursors");
  }

  @Override
  default boolean supportsResultSetConcurrency(int type, int concurrency) throws SQLException {
    throw unsupported("DatabaseMetaData.supportsResultSetConcurrency");
  }

  @Override
  default boolean supportsResultSetHoldability(int holdability) throws SQLException {
    throw unsupported("DatabaseMetaData.supportsResultSetHoldability");
  }

  @Override
  default boolean supportsResultSetType(int type) throws SQLException {
    throw unsupported("DatabaseMetaData.supportsResultSetType");
  }

  @Override
  default boolean supportsSavepoints() throws SQLException {
    throw unsupported("DatabaseMetaData.supportsSavepoints");
  }

  @Override
  default boolean supportsSchemasInDataManipulation() throws SQLException {
    throw unsupported("DatabaseMetaData.supportsSchemasInDataManipulation");
  }

  @Override
  default boolean supportsSchemasInIndexDefinitions() throws SQLException {
    throw unsupported("DatabaseMetaData.supportsSchemasInIndexDefinitions");
  }

  @Override
  default boolean supportsSchemasInPrivilegeDefinitions() throws SQLException {
    throw unsupported("DatabaseMetaData.supportsSchemasInPrivilegeDefinitions");
  }

  @Override
  default boolean supportsSchemasInProcedureCalls() throws SQLException {
    throw unsupported("DatabaseMetaData.supportsSchemasInProcedureCalls");
  }

  @Override
  default boolean supportsSchemasInTableDefinitions() throws SQLException {
    throw unsupported("DatabaseMetaData.supportsSchemasInTableDefinitions");
  }

  @Override
  default boolean supportsSelectForUpdate() throws SQLException {
    throw unsupported("DatabaseMetaData.supportsSelectForUpdate");
  }

  @Override
  default boolean supportsSharding() throws SQLException {
    throw unsupported("DatabaseMetaData.supportsSharding");
  }

  @Override
  default boolean supportsStatementPooling() throws SQLException {
    throw unsupported("DatabaseMetaData.supportsStatementPooling");
  }

  @Override
  default boolean supportsStoredFunctionsUsingCallSyntax() throws SQLException {
    throw unsupported("DatabaseMetaData.supportsStoredFunctionsUsingCallSyntax");
  }

  @Override
  default boolean supportsStoredProcedures() throws SQLException {
    throw unsupported("DatabaseMetaData.supportsStoredProcedures");
  }

  @Override
  default boolean supportsSubqueriesInComparisons() throws SQLException {
    throw unsupported("DatabaseMetaData.supportsSubqueriesInComparisons");
  }

  @Override
  default boolean supportsSubqueriesInExists() throws SQLException {
    throw unsupported("DatabaseMetaData.supportsSubqueriesInExists");
  }

  @Override
  default boolean supportsSubqueriesInIns() throws SQLException {
    throw unsupported("DatabaseMetaData.supportsSubqueriesInIns");
  }

  @Override
  default boolean supportsSubqueriesInQuantifieds() throws SQLException {
    throw unsupported("DatabaseMetaData.supportsSubqueriesInQuantifieds");
  }

  @Override
  default boolean supportsTableCorrelationNames() throws SQLException {
    throw unsupported("DatabaseMetaData.supportsTableCorrelationNames");
  }

  @Override
  default boolean supportsTransactionIsolationLevel(int level) throws SQLException {
    throw unsupported("DatabaseMetaData.supportsTransactionIsolationLevel");
  }

  @Override
  default boolean supportsUnion() throws SQLException {
    throw unsupported("DatabaseMetaData.supportsUnion");
  }

  @Override
  default boolean supportsUnionAll() throws SQLException {
    throw unsupported("DatabaseMetaData.supportsUnionAll");
  }

  @Override
  default boolean updatesAreDetected(int type) throws SQLException {
    throw unsupported("DatabaseMetaData.updatesAreDetected");
  }

  @Override
  default boolean usesLocalFilePerTable() throws SQLException {
    throw unsupported("DatabaseMetaData.usesLocalFilePerTable");
  }

  @Override
  default boolean usesLocalFiles() throws SQLException {
    throw unsupported("DatabaseMetaData.usesLocalFiles");
  }
}
