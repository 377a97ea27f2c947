package dev.skep.hive.metastore;

import dev.skep.exec.scan.ValidWriteIds;
import dev.skep.semantic.catalog.TableName;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.common.ValidReadTxnList;
import org.apache.hadoop.hive.metastore.api.GetOpenTxnsResponse;
import org.apache.hadoop.hive.metastore.api.GetValidWriteIdsRequest;
import org.apache.hadoop.hive.metastore.api.TableValidWriteIds;
import org.apache.thrift.TException;

/** Asks for the open transactions once, and then for what that means for each table. */
final class WriteIdLists {
  private WriteIdLists() {}

  static Map<TableName, ValidWriteIds> of(Client client, Set<TableName> tables) throws TException {
    GetOpenTxnsResponse transactions = client.thrift().get_open_txns();
    List<TableName> names = List.copyOf(tables);
    List<TableValidWriteIds> lists = ask(client, names, transactions);
    Map<TableName, ValidWriteIds> snapshots = new HashMap<>();
    for (int i = 0; i < names.size(); i++) {
      TableValidWriteIds list = lists.get(i);
      snapshots.put(
          names.get(i),
          new ValidWriteIds(
              list.getWriteIdHighWaterMark(),
              invalid(list, false),
              invalid(list, true),
              transactions.getTxn_high_water_mark(),
              transactions.getOpen_txns()));
    }
    return snapshots;
  }

  private static List<TableValidWriteIds> ask(
      Client client, List<TableName> tables, GetOpenTxnsResponse transactions) throws TException {
    GetValidWriteIdsRequest request =
        new GetValidWriteIdsRequest(tables.stream().map(TableName::toString).toList());
    request.setValidTxnList(
        new ValidReadTxnList(
                transactions.getOpen_txns().stream().mapToLong(id -> id).toArray(),
                BitSet.valueOf(transactions.getAbortedBits()),
                transactions.getTxn_high_water_mark(),
                transactions.isSetMin_open_txn() ? transactions.getMin_open_txn() : Long.MAX_VALUE)
            .writeToString());
    return client.thrift().get_valid_write_ids(request).getTblValidWriteIds();
  }

  private static List<Long> invalid(TableValidWriteIds list, boolean aborted) {
    BitSet abortedBits = BitSet.valueOf(list.getAbortedBits());
    return IntStream.range(0, list.getInvalidWriteIdsSize())
        .filter(i -> abortedBits.get(i) == aborted)
        .mapToObj(list.getInvalidWriteIds()::get)
        .toList();
  }
}
