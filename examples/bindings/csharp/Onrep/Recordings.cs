// Recording a match, and playing it back in a client that has no server.
using System;
using System.Collections.Generic;
using System.IO;
using System.Runtime.InteropServices;

namespace Onrep {

/// <summary>A piece of a recording, which is the bytes of its parts, one after another.</summary>
public struct RecordedPart {
    public PartKind Kind;
    public ulong Tick;
    /// <summary>They last until the next part is taken.</summary>
    public ArraySegment<byte> Bytes;
}

/// <summary>A text at a tick of a recording.</summary>
public struct RecordedMarker {
    public ulong Tick;
    public string Text;
}

/// <summary>A recording in progress. Its parts wait until they are taken.</summary>
public sealed class Recorder : IDisposable {
    readonly World world;
    byte[] buffer = new byte[1024];
    // Zero once it has stopped.
    uint number;

    internal Recorder(World world, uint number) {
        this.world = world;
        this.number = number;
    }

    uint Number => number != 0 ? number : throw new ObjectDisposedException(nameof(Recorder));

    /// <summary>Takes the next part, or returns false when none is left.</summary>
    public bool TryTake(out RecordedPart part) {
        part = default(RecordedPart);
        using (var held = world.Hold()) {
            IntPtr next = Raw.onrep_next_part(held, Number);
            if (next == IntPtr.Zero) return false;
            Raw.onrep_part source = Native<Raw.onrep_part>.Read(next);
            int size = checked((int)source.data_size);
            if (buffer.Length < size) buffer = new byte[Math.Max(size, 2 * (long)buffer.Length)];
            Marshal.Copy(source.data, buffer, 0, size);
            part.Kind = (PartKind)source.kind;
            part.Tick = source.tick;
            part.Bytes = new ArraySegment<byte>(buffer, 0, size);
            return true;
        }
    }

    /// <summary>Takes every part that waits.</summary>
    public void WriteTo(Stream file) {
        for (RecordedPart part; TryTake(out part);) file.Write(buffer, 0, part.Bytes.Count);
    }

    /// <summary>Marks the present tick.</summary>
    public void AddMarker(string text) {
        using (var held = world.Hold())
            world.Check(Raw.onrep_add_marker(held, Number, Native.Terminated(text)));
    }

    /// <summary>Ends the recording, and drops the parts that were not taken.</summary>
    public void Dispose() {
        using (var held = world.Hold()) {
            if (number != 0 && world.IsAlive) Raw.onrep_stop_recording(held, number);
            number = 0;
        }
    }
}

public sealed partial class World {
    /// <summary>Where playback stands. It throws until the world has been fed.</summary>
    public Playback Playback {
        get { using (var held = Hold()) return Playback.At(Need(Raw.onrep_get_playback(held))); }
    }

    /// <summary>Records everything, or what one peer sees: see onrep_recording_desc.</summary>
    public Recorder StartRecording(Peer peer = null, double keyframeInterval = 0) {
        var desc = new Raw.onrep_recording_desc {
            size = Native.SizeOf<Raw.onrep_recording_desc>(), peer = Peer.HandleIn(peer, this),
            keyframe_interval = keyframeInterval,
        };
        using (var held = Hold()) {
            uint number = Raw.onrep_start_recording(held, ref desc);
            return number != 0 ? new Recorder(this, number) : throw Failure();
        }
    }

    /// <summary>
    /// Gives a client that has never connected the next bytes of a recording, cut anywhere. It
    /// plays them as SetTime moves its clock.
    /// </summary>
    public void Feed(byte[] bytes) => Feed(bytes, 0, bytes?.Length ?? 0);

    public void Feed(byte[] bytes, int offset, int count) {
        Native.NeedRange(bytes, offset, count);
        using (var held = HoldForFrame(nameof(Feed)))
        using (var pin = new Pinned(bytes))
            Check(Raw.onrep_feed(held, pin.Address + offset, (ulong)count));
    }

    /// <summary>
    /// Goes to a tick of the recording. Every actor despawns, and that tick's spawn.
    /// </summary>
    public void Seek(ulong tick) {
        using (var held = Hold()) Check(Raw.onrep_seek(held, tick));
    }

    /// <summary>It starts at 1, and 0 pauses.</summary>
    public void SetPlaybackSpeed(double speed) {
        using (var held = Hold()) Check(Raw.onrep_set_playback_speed(held, speed));
    }

    /// <summary>Returns the markers in what has been fed.</summary>
    public List<RecordedMarker> Markers() {
        var markers = new List<RecordedMarker>();
        using (var held = Hold()) {
            for (uint i = 0, count = Playback.MarkerCount; i < count; i++) {
                var marker = new RecordedMarker();
                marker.Text = Native.Text(Need(Raw.onrep_get_marker(held, i, ref marker.Tick)));
                markers.Add(marker);
            }
        }
        return markers;
    }
}

}
