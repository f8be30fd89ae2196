// A server's world as bytes, from which a new server carries on.
using System;

namespace Onrep {

/// <summary>What the start of a save or a recording says: see onrep_file_info.</summary>
public sealed class FileHeader {
    public FileHeader(byte[] file) {
        Native.NeedRange(file, 0, 0);
        var info = new Raw.onrep_file_info {size = Native.SizeOf<Raw.onrep_file_info>()};
        var error = new Raw.onrep_error();
        Raw.onrep_peek_file(file, (ulong)file.Length, ref info, ref error);
        Native.Check(error);
        Kind = (FileKind)info.kind;
        Tick = info.tick;
        Version = info.version;
        TickRate = info.tick_rate;
        Level = Native.Text(info.level, 0, info.level.Length);
        SchemaBytes = new byte[info.schema_size];
        Array.Copy(file, info.schema_offset, SchemaBytes, 0, info.schema_size);
    }

    public FileKind Kind { get; }
    public ulong Tick { get; }
    public uint Version { get; }
    public uint TickRate { get; }
    /// <summary>The name of the level, or "".</summary>
    public string Level { get; }
    /// <summary>For Schema.FromBytes.</summary>
    public byte[] SchemaBytes { get; }
}

public sealed partial class World {
    /// <summary>Returns a server's actors as they stand, with only their declared fields.</summary>
    public byte[] Save() {
        ulong size = 0;
        using (var held = Hold()) {
            IntPtr bytes = Need(Raw.onrep_save(held, ref size));
            return Native.Copy(bytes, checked((int)size));
        }
    }

    /// <summary>
    /// Fills a new server from a save. `level` is the one that its FileHeader names.
    /// </summary>
    public void Load(byte[] save, LevelPlan level = null) {
        Native.NeedRange(save, 0, 0);
        using (var held = Hold())
        using (var arena = new Arena())
        using (var pin = new Pinned(save)) {
            IntPtr desc = LevelPlan.Describe(level, this, arena);
            Check(Raw.onrep_load(held, pin.Address, (ulong)save.Length, desc));
        }
    }
}

}
