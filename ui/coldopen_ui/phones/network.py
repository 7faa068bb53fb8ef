"""This computer's addresses, found by listing its adapters. Nothing is sent anywhere."""

from PySide6.QtNetwork import QAbstractSocket, QNetworkInterface

from coldopen.remote.addresses import Interface, Kind

_Type = QNetworkInterface.InterfaceType
_KINDS: dict[_Type, Kind] = {
    _Type.Wifi: "wifi",
    _Type.Ethernet: "ethernet",
    _Type.Virtual: "virtual",
    _Type.Ppp: "virtual",
}


def interfaces() -> list[Interface]:
    return [
        Interface(adapter.humanReadableName(), ip.toString(), _KINDS.get(adapter.type(), "other"))
        for adapter in QNetworkInterface.allInterfaces()
        if adapter.flags() & QNetworkInterface.InterfaceFlag.IsRunning
        for ip in (entry.ip() for entry in adapter.addressEntries())
        if ip.protocol() == QAbstractSocket.NetworkLayerProtocol.IPv4Protocol
    ]
