package dev.skep.server.rpc;

import dev.skep.server.state.RemoteSession;
import dev.skep.session.client.CatalogListings;
import dev.skep.session.client.Listing;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.apache.hive.service.rpc.thrift.TCLIService;
import org.apache.hive.service.rpc.thrift.TGetCatalogsReq;
import org.apache.hive.service.rpc.thrift.TGetCatalogsResp;
import org.apache.hive.service.rpc.thrift.TGetColumnsReq;
import org.apache.hive.service.rpc.thrift.TGetColumnsResp;
import org.apache.hive.service.rpc.thrift.TGetCrossReferenceReq;
import org.apache.hive.service.rpc.thrift.TGetCrossReferenceResp;
import org.apache.hive.service.rpc.thrift.TGetFunctionsReq;
import org.apache.hive.service.rpc.thrift.TGetFunctionsResp;
import org.apache.hive.service.rpc.thrift.TGetPrimaryKeysReq;
import org.apache.hive.service.rpc.thrift.TGetPrimaryKeysResp;
import org.apache.hive.service.rpc.thrift.TGetSchemasReq;
import org.apache.hive.service.rpc.thrift.TGetSchemasResp;
import org.apache.hive.service.rpc.thrift.TGetTableTypesReq;
import org.apache.hive.service.rpc.thrift.TGetTableTypesResp;
import org.apache.hive.service.rpc.thrift.TGetTablesReq;
import org.apache.hive.service.rpc.thrift.TGetTablesResp;
import org.apache.hive.service.rpc.thrift.TGetTypeInfoReq;
import org.apache.hive.service.rpc.thrift.TGetTypeInfoResp;
import org.apache.hive.service.rpc.thrift.TOperationHandle;
import org.apache.hive.service.rpc.thrift.TOperationType;
import org.apache.hive.service.rpc.thrift.TSessionHandle;
import org.apache.hive.service.rpc.thrift.TStatus;

/** The calls that ask about the catalog. Each gives an operation whose rows are the answer. */
abstract class CatalogCalls implements TCLIService.Iface {
  abstract RemoteSession session(TSessionHandle handle);

  @Override
  public final TGetTypeInfoResp GetTypeInfo(TGetTypeInfoReq request) {
    return list(
        request.getSessionHandle(),
        TOperationType.GET_TYPE_INFO,
        TGetTypeInfoResp::new,
        TGetTypeInfoResp::setOperationHandle,
        CatalogListings::types);
  }

  @Override
  public final TGetCatalogsResp GetCatalogs(TGetCatalogsReq request) {
    return list(
        request.getSessionHandle(),
        TOperationType.GET_CATALOGS,
        TGetCatalogsResp::new,
        TGetCatalogsResp::setOperationHandle,
        CatalogListings::catalogs);
  }

  @Override
  public final TGetSchemasResp GetSchemas(TGetSchemasReq request) {
    return list(
        request.getSessionHandle(),
        TOperationType.GET_SCHEMAS,
        TGetSchemasResp::new,
        TGetSchemasResp::setOperationHandle,
        catalog -> catalog.schemas(request.getSchemaName()));
  }

  @Override
  public final TGetTablesResp GetTables(TGetTablesReq request) {
    return list(
        request.getSessionHandle(),
        TOperationType.GET_TABLES,
        TGetTablesResp::new,
        TGetTablesResp::setOperationHandle,
        catalog ->
            catalog.tables(
                request.getSchemaName(), request.getTableName(), request.getTableTypes()));
  }

  @Override
  public final TGetTableTypesResp GetTableTypes(TGetTableTypesReq request) {
    return list(
        request.getSessionHandle(),
        TOperationType.GET_TABLE_TYPES,
        TGetTableTypesResp::new,
        TGetTableTypesResp::setOperationHandle,
        CatalogListings::tableTypes);
  }

  @Override
  public final TGetColumnsResp GetColumns(TGetColumnsReq request) {
    return list(
        request.getSessionHandle(),
        TOperationType.GET_COLUMNS,
        TGetColumnsResp::new,
        TGetColumnsResp::setOperationHandle,
        catalog ->
            catalog.columns(
                request.getSchemaName(), request.getTableName(), request.getColumnName()));
  }

  @Override
  public final TGetFunctionsResp GetFunctions(TGetFunctionsReq request) {
    return list(
        request.getSessionHandle(),
        TOperationType.GET_FUNCTIONS,
        TGetFunctionsResp::new,
        TGetFunctionsResp::setOperationHandle,
        catalog -> catalog.functions(request.getSchemaName(), request.getFunctionName()));
  }

  /** The protocol has no kind of operation for keys, and Hive gives that of functions. */
  @Override
  public final TGetPrimaryKeysResp GetPrimaryKeys(TGetPrimaryKeysReq request) {
    return list(
        request.getSessionHandle(),
        TOperationType.GET_FUNCTIONS,
        TGetPrimaryKeysResp::new,
        TGetPrimaryKeysResp::setOperationHandle,
        catalog ->
            catalog.primaryKeys(
                request.getCatalogName(), request.getSchemaName(), request.getTableName()));
  }

  @Override
  public final TGetCrossReferenceResp GetCrossReference(TGetCrossReferenceReq request) {
    return list(
        request.getSessionHandle(),
        TOperationType.GET_FUNCTIONS,
        TGetCrossReferenceResp::new,
        TGetCrossReferenceResp::setOperationHandle,
        catalog ->
            catalog.crossReference(
                request.getParentSchemaName(),
                request.getParentTableName(),
                request.getForeignSchemaName(),
                request.getForeignTableName()));
  }

  private <T> T list(
      TSessionHandle handle,
      TOperationType type,
      Function<TStatus, T> newResponse,
      BiConsumer<T, TOperationHandle> setHandle,
      Function<CatalogListings, Listing> question) {
    return CallErrors.answer(
        newResponse,
        () -> {
          T response = newResponse.apply(CallErrors.success());
          setHandle.accept(response, ThriftHandles.write(session(handle).list(question), type));
          return response;
        });
  }
}
