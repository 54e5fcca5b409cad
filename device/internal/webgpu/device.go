// Package webgpu runs WGSL on wgpu-native.
package webgpu

import (
	_ "embed"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/isobyte/isobyte/device/internal/driver"
	"github.com/isobyte/isobyte/device/internal/icd"
	"github.com/isobyte/isobyte/internal/host/ffi"
	"github.com/isobyte/isobyte/internal/host/machine"
)

// LongLoop replaces the word n with the result of n passes of x = 3x + i from 0.
//
//go:embed long_loop.wgsl
var LongLoop []byte

type device struct {
	id     uintptr
	traits driver.Traits

	instance, adapter, device, queue handle
	parameters, staging              handle
	// queries and timestamps are 0 on an adapter that has no clock.
	queries, timestamps handle
	nanosecondsPerTick  float64
	// queuedBytes counts the writes that the library still holds copies of.
	queuedBytes int
	// isAbandoned is set once the library has aborted. Every later call then fails.
	isAbandoned bool

	// Callbacks set these.
	log      driver.Log
	lost     string
	isMapped bool
}

// Open opens the adapter at a place.
func Open(place driver.Place) (driver.Device, error) {
	if err := loadAPI(); err != nil {
		return nil, err
	}
	if err := icd.Pin(place); err != nil {
		return nil, err
	}
	d := &device{}
	d.id = devices.Add(d)
	icd.CreateInstance(place, func() {
		extras := &instanceExtras{chain: chain{kind: typeInstanceExtras}, backends: primaryBackends}
		d.instance = wgpu.CreateInstance(&instanceDescriptor{extras: extras})
	})
	err := d.chooseAdapter(place)
	if err == nil {
		err = d.requestDevice()
	}
	if err != nil {
		d.Close()
		return nil, err
	}
	return d, nil
}

// adapter is one that the instance offers. Software adapters have rank 0.
type adapter struct {
	handle handle
	rank   int
	traits driver.Traits
}

func describe(h handle) adapter {
	var info adapterInfo
	wgpu.AdapterGetInfo(h, &info)
	defer wgpu.AdapterInfoFreeMembers(info)
	rank := map[uint32]int{adapterDiscreteGPU: 2, adapterIntegratedGPU: 1}[info.Kind]
	described := adapter{handle: h, rank: rank, traits: driver.Traits{
		Name:    strings.TrimSuffix(fmt.Sprintf("wgpu-native on %s, %s", info.Device, info.Description), ", "),
		Version: fmt.Sprintf("%x %x %x %x", libraryVersion, info.Backend, info.VendorID, info.DeviceID), GPU: rank > 0,
	}}
	if info.VendorID == vendorNVIDIA {
		described.traits.Granted.Add("nvidia")
	}
	return described
}

func (d *device) chooseAdapter(place driver.Place) error {
	if d.instance == 0 {
		return driver.ErrNoDevice
	}
	handles := make([]handle, wgpu.InstanceEnumerateAdapters(d.instance, nil, nil))
	if len(handles) == 0 {
		return driver.ErrNoDevice
	}
	wgpu.InstanceEnumerateAdapters(d.instance, nil, &handles[0])
	var adapters []adapter
	for _, h := range handles {
		adapters = append(adapters, describe(h))
	}
	slices.SortStableFunc(adapters, func(a, b adapter) int { return b.rank - a.rank })
	for i, offered := range adapters {
		if i == place.Rank && (offered.traits.GPU || !place.GPUOnly) {
			d.adapter, d.traits = offered.handle, offered.traits
		} else {
			release(wgpu.AdapterRelease, offered.handle)
		}
	}
	if d.adapter == 0 {
		return driver.ErrNoDevice
	}
	return nil
}

func (d *device) requestDevice() error {
	var offered limits
	wgpu.AdapterGetLimits(d.adapter, &offered)
	d.setLimits(&offered)
	request := deviceDescriptor{
		limits: &offered, lost: d.callback(callbacks().lost), errorCallback: callbacks().failed, errorUserdata: d.id,
	}
	var features []uint32
	hasClock := wgpu.AdapterHasFeature(d.adapter, featureTimestampQuery) != 0
	if hasClock {
		features = append(features, featureTimestampQuery)
	}
	if wgpu.AdapterHasFeature(d.adapter, featureSubgroup) != 0 {
		features = append(features, featureSubgroup)
		d.traits.Granted.Add("subgroups")
	}
	request.features = listOf(features...)
	wgpu.AdapterRequestDevice(d.adapter, &request, d.callback(callbacks().requested))
	if d.device == 0 {
		return &driver.Error{Operation: "wgpuAdapterRequestDevice", Log: d.log.Take()}
	}
	d.queue = wgpu.DeviceGetQueue(d.device)
	d.parameters = d.newBuffer(usageUniform|usageCopyTarget, driver.MaxCommands*driver.ParameterStride)
	d.staging = d.newBuffer(usageMapRead|usageCopyTarget, stagingBytes)
	if hasClock {
		d.queries = wgpu.DeviceCreateQuerySet(d.device, &querySetDescriptor{kind: queryTimestamp, count: 2})
		d.timestamps = d.newBuffer(usageQueryResolve|usageCopySource, timestampBytes)
		d.nanosecondsPerTick = float64(wgpu.QueueGetTimestampPeriod(d.queue))
	}
	return d.check("opening the WebGPU device")
}

func (d *device) setLimits(offered *limits) {
	d.traits.Limits = driver.Limits{
		WorkgroupSize: offered.workgroupSize, Invocations: offered.invocations, WorkgroupBytes: offered.workgroupBytes,
		Buffers: offered.storageBuffers, BufferBytes: min(offered.storageBindingBytes, offered.bufferBytes),
		MemoryBytes: math.MaxInt64, // WebGPU does not tell.
		Groups:      [3]uint32{offered.groups, offered.groups, offered.groups},
	}
	if !d.traits.GPU {
		d.traits.Limits.MemoryBytes = machine.Memory()
	}
}

func (d *device) Traits() driver.Traits { return d.traits }

// check turns what the callbacks reported since the last check into an error.
func (d *device) check(operation string) error {
	if log := d.log.Take() + d.lost; log != "" {
		return &driver.Error{Operation: operation, Log: log}
	}
	return nil
}

// start records commands, and starts them after any queued writes. It gives the submission's index.
func (d *device) start(operation string, record func(encoder handle)) (submission uint64, err error) {
	encoder := wgpu.DeviceCreateCommandEncoder(d.device, nil)
	defer wgpu.CommandEncoderRelease(encoder)
	record(encoder)
	commands := wgpu.CommandEncoderFinish(encoder, nil)
	defer wgpu.CommandBufferRelease(commands)
	// The library aborts the process if it is given commands that it found invalid.
	if err := d.check(operation); err != nil {
		return 0, err
	}
	d.catchAbort(func() { submission = wgpu.QueueSubmitForIndex(d.queue, 1, &commands) })
	d.queuedBytes = 0
	return submission, d.check(operation)
}

// submit is start that also waits.
func (d *device) submit(operation string, record func(encoder handle)) error {
	if _, err := d.start(operation, record); err != nil {
		return err
	}
	d.catchAbort(func() { wgpu.DevicePoll(d.device, 1, nil) })
	return d.check(operation)
}

// catchAbort is for calls that start work or wait for it. The library aborts the process when either
// fails, as on a lost device.
func (d *device) catchAbort(calls func()) {
	if d.isAbandoned {
		return
	}
	d.isAbandoned = ffi.CatchAbort(calls)
	if d.isAbandoned {
		d.lost += "wgpu-native gave up on the device, and wrote why to standard error\n"
	}
}

func (d *device) Close() {
	devices.Remove(d.id)
	if d.isAbandoned {
		return // Releasing the queue would wait for the device.
	}
	release(wgpu.BufferRelease, d.parameters, d.staging, d.timestamps)
	release(wgpu.QuerySetRelease, d.queries)
	release(wgpu.QueueRelease, d.queue)
	release(wgpu.DeviceRelease, d.device)
	release(wgpu.AdapterRelease, d.adapter)
	release(wgpu.InstanceRelease, d.instance)
}

// release lets go of the objects that exist.
func release(function func(handle), objects ...handle) {
	for _, object := range objects {
		if object != 0 {
			function(object)
		}
	}
}
