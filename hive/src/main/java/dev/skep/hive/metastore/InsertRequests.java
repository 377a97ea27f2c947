package dev.skep.hive.metastore;

import dev.skep.semantic.catalog.InsertEvent;
import java.util.Collections;
import java.util.List;
import org.apache.hadoop.hive.metastore.api.FireEventRequest;
import org.apache.hadoop.hive.metastore.api.FireEventRequestData;
import org.apache.hadoop.hive.metastore.api.InsertEventRequestData;
import org.apache.thrift.TException;
import org.apache.thrift.protocol.TField;
import org.apache.thrift.protocol.TList;
import org.apache.thrift.protocol.TProtocol;
import org.apache.thrift.protocol.TStruct;
import org.apache.thrift.protocol.TType;

/** Sends insert events. */
final class InsertRequests {
  private InsertRequests() {}

  static void fire(Client client, InsertEvent event) throws TException {
    InsertEventRequestData insert =
        client.isVersion2() ? new Version2Data() : new InsertEventRequestData();
    insert.setReplace(event.replace());
    insert.setFilesAdded(event.files());
    // Listeners expect a checksum for each file, and take an empty one as unknown.
    insert.setFilesAddedChecksum(Collections.nCopies(event.files().size(), ""));
    FireEventRequest request = new FireEventRequest(true, FireEventRequestData.insertData(insert));
    request.setCatName(client.catalog());
    request.setDbName(event.table().database());
    request.setTableName(event.table().table());
    if (!event.partitionValues().isEmpty()) {
      request.setPartitionVals(event.partitionValues());
    }
    client.thrift().fire_listener_event(request);
  }

  /**
   * Hive 3 renumbered this struct's fields, so a Metastore 2 cannot read what today's class writes.
   */
  private static final class Version2Data extends InsertEventRequestData {
    private static final long serialVersionUID = 1;

    @Override
    public void write(TProtocol out) throws TException {
      out.writeStructBegin(new TStruct("InsertEventRequestData"));
      write(out, new TField("filesAdded", TType.LIST, (short) 1), getFilesAdded());
      write(out, new TField("filesAddedChecksum", TType.LIST, (short) 2), getFilesAddedChecksum());
      out.writeFieldStop();
      out.writeStructEnd();
    }

    private static void write(TProtocol out, TField field, List<String> texts) throws TException {
      out.writeFieldBegin(field);
      out.writeListBegin(new TList(TType.STRING, texts.size()));
      for (String text : texts) {
        out.writeString(text);
      }
      out.writeListEnd();
      out.writeFieldEnd();
    }
  }
}
